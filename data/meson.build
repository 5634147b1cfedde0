datadir = get_option('datadir')
data_build_dir = meson.current_build_dir()
names = {
  'app_id': app_id,
  'app_path': '/' + app_id.replace('.', '/'),
  'version': meson.project_version(),
}

schema = configure_file(
  input: 'settings.gschema.xml.in',
  output: app_id + '.gschema.xml',
  configuration: names,
  install_dir: datadir / 'glib-2.0/schemas',
)

mime = configure_file(
  input: 'mime.xml.in',
  output: app_id + '.xml',
  configuration: names,
  install_dir: datadir / 'mime/packages',
)

desktop_file = i18n.merge_file(
  input: configure_file(input: 'app.desktop.in', output: 'named.desktop.in', configuration: names),
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

metainfo = i18n.merge_file(
  input: configure_file(input: 'app.metainfo.xml.in', output: 'named.metainfo.xml.in', configuration: names),
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

foreach kind, suffix : {'scalable': '', 'symbolic': '-symbolic'}
  install_data(
    'icon@0@.svg'.format(suffix),
    rename: app_id + suffix + '.svg',
    install_dir: datadir / 'icons/hicolor' / kind / 'apps',
  )
endforeach

install_man('perceptrace.1', 'perceptrace-cli.1')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
