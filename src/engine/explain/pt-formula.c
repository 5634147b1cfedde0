#include "pt-formula.h"

#include <math.h>

PtFormula *pt_formula_new(void) {
  return g_array_new(false, false, sizeof(PtToken));
}

static const PtToken *token_before(const PtFormula *formula, guint index) {
  return index > 0 ? &g_array_index(formula, PtToken, index - 1) : nullptr;
}

static bool is_sign(const PtToken *token, const char *signs) {
  return token && token->kind == PT_TOKEN_SIGN && strchr(signs, token->text[0]);
}

static bool starts_expression(const PtFormula *formula, guint index) {
  const PtToken *before = token_before(formula, index);
  return !before || before->kind == PT_TOKEN_FUNCTION || is_sign(before, "(");
}

static const char *read_token(const char *pattern, const PtTerm *terms, PtToken *token) {
  gsize length = 1;
  if (*pattern == '{') {
    length = strcspn(++pattern, "}");
    while (terms->key &&
           (strlen(terms->key) != length || strncmp(terms->key, pattern, length) != 0))
      terms++;
    g_assert(terms->key);
    token->term = *terms;
    return pattern + length + 1;
  }
  if (g_ascii_isdigit(*pattern)) {
    char *end = nullptr;
    token->term.value = g_ascii_strtod(pattern, &end);
    return end;
  }
  token->kind = g_ascii_isalpha(*pattern) ? PT_TOKEN_FUNCTION : PT_TOKEN_SIGN;
  if (token->kind == PT_TOKEN_FUNCTION)
    length = strcspn(pattern, "(");
  g_strlcpy(token->text, pattern, length + 1);
  return pattern + length + (token->kind == PT_TOKEN_FUNCTION);
}

void pt_formula_append_terms(PtFormula *formula, const char *pattern, const PtTerm *terms) {
  while (*(pattern += strspn(pattern, " "))) {
    PtToken token = {.kind = PT_TOKEN_TERM};
    pattern = read_token(pattern, terms, &token);
    if (is_sign(&token, "+") && starts_expression(formula, formula->len))
      continue;
    if (is_sign(&token, "-") && starts_expression(formula, formula->len))
      token.text[0] = '~';
    g_array_append_val(formula, token);
  }
}

void pt_formula_fold(PtFormula *formula, double sum) {
  PtToken fold = {PT_TOKEN_FOLD, .term.value = sum};
  pt_formula_append_signs(formula, "+");
  g_array_append_val(formula, fold);
}

static void put(PtWriter *writer, const char *plain, const char *latex) {
  g_string_append(writer->text, writer->latex ? latex : plain);
}

void pt_writer_span(PtWriter *writer, const char *text, int kind, PtSpot spot) {
  PtSpan span = {(guint)writer->text->len, (guint)(writer->text->len + strlen(text)), kind, spot};
  g_string_append(writer->text, text);
  if (writer->spans)
    g_array_append_val(writer->spans, span);
}

/* Symbols and numbers as LaTeX, from the few special characters that they use. */
static void put_latex(PtWriter *writer, const char *text) {
  static const char *const spellings[][2] = {
      {"Δ", "\\Delta "},  {"δ", "\\delta "}, {"θ", "\\theta "}, {"μ", "\\mu "}, {"β", "\\beta "},
      {"λ", "\\lambda "}, {"×", "\\times "}, {PT_MINUS, "-"},   {"–", "-"},     {"⁻", "^{-}"},
      {"⁰", "^{0}"},      {"¹", "^{1}"},     {"²", "^{2}"},     {"³", "^{3}"},  {"⁴", "^{4}"},
      {"⁵", "^{5}"},      {"⁶", "^{6}"},     {"⁷", "^{7}"},     {"⁸", "^{8}"},  {"⁹", "^{9}"},
      {"}^{", ""}};
  g_autoptr(GString) latex = g_string_new(text);
  for (guint i = 0; i < G_N_ELEMENTS(spellings); i++)
    g_string_replace(latex, spellings[i][0], spellings[i][1], 0);
  g_string_append(writer->text, latex->str);
}

void pt_writer_symbol(PtWriter *writer, const PtTerm *term) {
  if (!writer->latex) {
    pt_writer_span(writer, pt_term_text(*term, writer->network).str, PT_SPAN_SYMBOL, term->subject);
    return;
  }
  PtSymbol symbol = pt_term_symbol(*term, writer->network);
  bool word = strlen(symbol.letter.str) > 1 && g_str_is_ascii(symbol.letter.str);
  put_latex(writer, pt_text(word ? "\\mathrm{%s}" : "%s", symbol.letter.str).str);
  if (*symbol.index.str)
    g_string_append_printf(writer->text, "_{%s}", symbol.index.str);
}

void pt_writer_number(PtWriter *writer, const char *number, int kind, PtSpot spot) {
  if (writer->latex)
    put_latex(writer, number);
  else
    pt_writer_span(writer, number, kind, spot);
}

void pt_writer_result(PtWriter *writer, const PtTerm *term) {
  pt_writer_number(writer, pt_text_paper(term->value, writer->decimals).str, PT_SPAN_RESULT,
                   term->subject);
}

static void put_value(PtWriter *writer, const PtFormula *formula, guint index) {
  const PtToken *token = &g_array_index(formula, PtToken, index);
  const PtTerm *term = &token->term;
  bool constant = token->kind == PT_TOKEN_TERM && term->quantity == PT_QUANTITY_NUMBER;
  PtText number = constant ? pt_text_significant(term->value, 12)
                           : pt_text_paper(term->value, writer->decimals);
  bool squared = index + 1 < formula->len && is_sign(token + 1, "^");
  bool divisor = is_sign(token_before(formula, index), "/");
  bool bracket = (term->value < 0 && (squared || !starts_expression(formula, index))) ||
                 ((squared || divisor) && strstr(number.str, "10") && !g_str_is_ascii(number.str));
  if (token->kind == PT_TOKEN_FOLD)
    number = pt_text("[%s]", number.str);
  else if (bracket)
    number = pt_text("(%s)", number.str);
  pt_writer_number(writer, number.str, PT_SPAN_NUMBER, term->subject);
}

/* Symbols multiply by standing side by side; a word or a number after one needs a dot. */
static void put_symbolic_times(PtWriter *writer, const PtToken *next) {
  bool letter = next->kind == PT_TOKEN_TERM && next->term.quantity != PT_QUANTITY_NUMBER &&
                g_utf8_strlen(pt_term_symbol(next->term, writer->network).letter.str, -1) <= 2;
  if (!letter && !is_sign(next, "("))
    put(writer, "·", " \\cdot ");
  else
    put(writer, "", "\\,");
}

static void put_sign(PtWriter *writer, const PtToken *token, bool with_numbers) {
  static const char *const signs[][3] = {
      {"+", " + ", " + "}, {"-", " − ", " - "}, {"~", PT_MINUS, "-"}, {"*", "×", " \\times "},
      {"/", " / ", " / "}, {"(", "(", "("},     {")", ")", ")"},      {"^", "²", "^{2}"}};
  if (token->text[0] == '*' && !with_numbers) {
    put_symbolic_times(writer, token + 1);
    return;
  }
  for (guint i = 0; i < G_N_ELEMENTS(signs); i++)
    if (signs[i][0][0] == token->text[0])
      put(writer, signs[i][1], signs[i][2]);
}

static void put_function(PtWriter *writer, const char *name) {
  int length = (int)strcspn(name, "'");
  if (g_str_equal(name, "sqrt"))
    put(writer, "√(", "\\surd(");
  else if (writer->latex)
    g_string_append_printf(writer->text, "\\textrm{%.*s}%s(", length, name, name + length);
  else
    g_string_append_printf(writer->text, "%.*s%s(", length, name, name[length] ? "′" : "");
}

void pt_writer_formula(PtWriter *writer, const PtFormula *formula, bool with_numbers) {
  for (guint i = 0; i < formula->len; i++) {
    const PtToken *token = &g_array_index(formula, PtToken, i);
    if (token->kind == PT_TOKEN_SIGN)
      put_sign(writer, token, with_numbers);
    else if (token->kind == PT_TOKEN_FUNCTION)
      put_function(writer, token->text);
    else if (token->kind == PT_TOKEN_FOLD && !with_numbers)
      put(writer, "[⋯]", "[\\cdots]");
    else if (token->term.quantity != PT_QUANTITY_NUMBER && !with_numbers)
      pt_writer_symbol(writer, &token->term);
    else
      put_value(writer, formula, i);
  }
}
