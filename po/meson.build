# `meson compile perceptrace-pot` collects the strings of the files in POTFILES.
i18n.gettext(meson.project_name(), preset: 'glib', args: '--keyword=pt_plural:1,2')
