#include "pt-notation.h"

#include "pt-latex.h"

enum { LINE_WIDTH = 100, LATEX_TABLE_WIDTH = 60, LATEX_TABLE_ROWS = 40 };

static const PtChoice notations[] = {
    {"text", N_("Text")}, {"markdown", N_("Markdown")}, {"latex", N_("LaTeX")}};
const PtChoices pt_notations = PT_CHOICES(notations);

static void append_csv_cell(GString *out, const char *text) {
  double number = 0;
  /* A spreadsheet would run such a cell as a formula. */
  gboolean formula =
      *text && text[1] && strchr("=+-@\t\r", *text) && !pt_text_to_number(text, &number);
  gboolean quoted = strpbrk(text, ",;\"\r\n") != NULL;
  g_string_append(out, quoted ? "\"" : "");
  g_string_append(out, formula ? "'" : "");
  for (const char *c = text; *c; c++)
    g_string_append_c(*c == '"' ? g_string_append_c(out, '"') : out, *c);
  g_string_append(out, quoted ? "\"" : "");
}

void pt_notation_append_text(GString *out, PtNotation notation, const char *text) {
  if (notation == PT_NOTATION_CSV || notation == PT_NOTATION_LATEX) {
    (notation == PT_NOTATION_CSV ? append_csv_cell : pt_latex_append_text)(out, text);
    return;
  }
  for (; *text; text = g_utf8_next_char(text)) {
    gunichar c = g_utf8_get_char(text);
    if (notation == PT_NOTATION_MARKDOWN && c < 0x80 && strchr("\\`*_[]<>&|$~#", (int)c))
      g_string_append_c(out, '\\');
    g_string_append_unichar(out, g_unichar_iscntrl(c) ? ' ' : c);
  }
}

static void append_line(GString *out, const PtLine *line, const PtNetwork *network,
                        const PtNotationStyle *style) {
  g_autoptr(GString) text = g_string_new(NULL);
  PtWriter writer = {.text = text,
                     .network = network,
                     .decimals = style->decimals,
                     .latex = style->notation == PT_NOTATION_LATEX};
  pt_line_write(line, &writer, " ");
  if (writer.latex) {
    pt_latex_append_equation(out, text->str, line->note);
    return;
  }
  if (style->notation == PT_NOTATION_TEXT && g_utf8_strlen(text->str, -1) > LINE_WIDTH) {
    g_string_truncate(text, 0);
    pt_line_write(line, &writer, "\n       ");
  }
  g_string_append_printf(out, "%s%s", style->notation == PT_NOTATION_MARKDOWN ? "- " : "    ",
                         text->str);
  if (line->note) {
    g_string_append(out, "  (");
    pt_notation_append_text(out, style->notation, line->note);
    g_string_append(out, ")");
  }
}

static void append_explanation(GString *out, const PtExplanation *explanation,
                               const PtNotationStyle *style) {
  static const struct {
    const char *before_heading, *before_remark, *open, *between, *close;
  } frames[] = {{"  ", ". ", "\n", "\n", "\n"},
                {"**", "** ", "\n\n", "\n", "\n\n"},
                {"\\paragraph{", "} ", "\n\\begin{align*}\n", " \\displaybreak[1]\\\\\n",
                 "\n\\end{align*}\n"}};
  PtNotation notation = style->notation;
  g_string_append(out, frames[notation].before_heading);
  pt_notation_append_text(out, notation, explanation->heading);
  g_string_append(out, frames[notation].before_remark);
  pt_notation_append_text(out, notation, explanation->remark->str);
  g_string_truncate(out, out->len - (out->str[out->len - 1] == ' '));
  for (guint i = 0; i < explanation->lines->len; i++) {
    g_string_append(out, i ? frames[notation].between : frames[notation].open);
    append_line(out, &g_array_index(explanation->lines, PtLine, i), explanation->network, style);
  }
  g_string_append(out, explanation->lines->len ? frames[notation].close : "\n");
}

void pt_notation_append_step(GString *out, const PtRecord *record, const PtNetwork *network,
                             const PtData *data, guint phases, const PtNotationStyle *style) {
  static const char *const titles[][2] = {
      {"", "\n"}, {"### ", "\n\n"}, {"% Needs \\usepackage{amsmath}\n\\subsection*{", "}\n"}};
  const PtProgress *progress = &record->before->progress;
  g_autofree char *title =
      g_strdup_printf(_("Epoch %s, row %s of %s"), pt_text_count(progress->epoch + 1).str,
                      pt_text_count(progress->row + 1).str, pt_text_count(data->n_train).str);
  g_string_append_printf(out, "%s%s%s", titles[style->notation][0], title,
                         titles[style->notation][1]);
  for (guint phase = 1; phase <= phases; phase++) {
    g_autoptr(PtExplanation) explanation =
        pt_explanation_new(record, network, data, phase, style->focus);
    append_explanation(out, explanation, style);
  }
}

static PtText ledger_cell(const GArray *columns, guint c, const PtNetwork *network,
                          const GPtrArray *records, guint line, int decimals) {
  const PtLedgerColumn *column = &g_array_index(columns, PtLedgerColumn, c);
  return line == 0
             ? pt_ledger_column_symbol(column, network)
             : pt_text_paper(pt_ledger_value(column, network, records->pdata[line - 1]), decimals);
}

static void append_ledger_cell(GString *out, const char *cell, glong width, PtNotation notation,
                               gboolean heading) {
  PtWriter writer = {out, .latex = TRUE};
  if (notation != PT_NOTATION_LATEX) {
    g_string_append_printf(out, "%*s%s", (int)(width - g_utf8_strlen(cell, -1)), "", cell);
  } else if (heading) {
    pt_notation_append_text(out, notation, cell);
  } else {
    g_string_append_c(out, '$');
    pt_writer_number(&writer, cell, PT_SPAN_NUMBER, (PtSpot){PT_SPOT_NONE});
    g_string_append_c(out, '$');
  }
}

/* The step table, or a part of it that fits a page. It always has the first line and column. */
typedef struct {
  const GArray *columns;
  const GPtrArray *records;
  const PtNetwork *network;
  const glong *widths;
  guint first_column, end_column, first_line, end_line;
} Block;

static void append_block(GString *out, const Block *b, const PtNotationStyle *style) {
  static const char *const frames[][3] = {
      {"", "  ", "\n"}, {"| ", " | ", " |\n"}, {"", " & ", " \\\\\n"}};
  PtNotation notation = style->notation;
  g_autofree char *alignment = g_strnfill(1 + b->end_column - b->first_column, 'r');
  if (notation == PT_NOTATION_LATEX)
    g_string_append_printf(out, "\n\\medskip\\noindent\\begin{tabular}{%s}\n", alignment);
  for (guint line = 0; line < b->end_line; line = line ? line + 1 : b->first_line) {
    for (guint c = 0; c < b->end_column; c = c ? c + 1 : b->first_column)
      append_ledger_cell(
          g_string_append(out, frames[notation][c ? 1 : 0]),
          ledger_cell(b->columns, c, b->network, b->records, line, style->decimals).str,
          b->widths[c], notation, line == 0);
    g_string_append(out, frames[notation][2]);
    for (guint c = 0; line == 0 && notation == PT_NOTATION_MARKDOWN && c < b->end_column; c++)
      g_string_append(out, c + 1 < b->end_column ? "| --: " : "| --: |\n");
    g_string_append(out, line == 0 && notation == PT_NOTATION_LATEX ? "\\hline\n" : "");
  }
  g_string_append(out, notation == PT_NOTATION_LATEX ? "\\end{tabular}\n" : "");
}

void pt_notation_append_ledger(GString *out, const GPtrArray *records, const PtNetwork *network,
                               const PtNotationStyle *style) {
  g_autoptr(GArray) columns = pt_ledger_list_columns(network, &style->focus);
  g_autofree glong *widths = g_new0(glong, columns->len);
  for (guint line = 0; line <= records->len; line++)
    for (guint c = 0; c < columns->len; c++) {
      glong width =
          g_utf8_strlen(ledger_cell(columns, c, network, records, line, style->decimals).str, -1);
      widths[c] = MAX(widths[c], width);
    }

  gboolean paged = style->notation == PT_NOTATION_LATEX;
  Block b = {.columns = columns, .records = records, .network = network, .widths = widths};
  for (b.first_line = 1; b.first_line <= records->len; b.first_line = b.end_line) {
    b.end_line = paged ? MIN(b.first_line + LATEX_TABLE_ROWS, records->len + 1) : records->len + 1;
    for (b.first_column = 1; b.first_column < columns->len; b.first_column = b.end_column) {
      glong width = widths[0] + widths[b.first_column];
      for (b.end_column = b.first_column + 1;
           b.end_column < columns->len &&
           (!paged || (width += widths[b.end_column] + 3) <= LATEX_TABLE_WIDTH);)
        b.end_column++;
      append_block(out, &b, style);
    }
  }
}
