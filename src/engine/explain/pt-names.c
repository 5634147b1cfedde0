#include "pt-names.h"

#include <string.h>

PtText pt_parameter_symbol(const PtNetwork *network, PtParameter parameter) {
  return pt_term_text(pt_term_of_parameter(PT_QUANTITY_PARAMETER, parameter), network);
}

PtText pt_parameter_ascii(const PtNetwork *network, PtParameter parameter) {
  return pt_term_name(pt_term_of_parameter(PT_QUANTITY_PARAMETER, parameter), network);
}

char *pt_parameter_describe(const PtNetwork *network, PtParameter parameter) {
  const PtLayer *layer = &network->layers[parameter.layer];
  PtText name = pt_parameter_ascii(network, parameter);
  guint from = pt_layer_source(layer, parameter.input), to = layer->first_neuron + parameter.neuron;
  if (pt_network_is_offset(network, parameter))
    return g_strdup_printf(layer->shape.offset->input < 0 ? _("%s, threshold of neuron %u")
                                                          : _("%s, bias of neuron %u"),
                           name.str, to);
  return g_strdup_printf(parameter.layer == 0 ? _("%s, from x%u to neuron %u")
                                              : _("%s, from neuron %u to neuron %u"),
                         name.str, from, to);
}

PtText pt_neuron_symbol(const PtNetwork *network, PtQuantity quantity, guint number) {
  return pt_term_text(pt_term_of_neuron(quantity, number), network);
}

char *pt_neuron_dup_label(const PtNetwork *network, const PtData *data, guint number) {
  const char *name =
      number <= network->n_inputs
          ? data->features[number - 1].name
          : pt_data_output_name(data, number - pt_network_output(network)->first_neuron);
  PtTerm own = pt_term_of_signal(network, number);
  g_autofree char *plain = g_utf8_normalize(name, -1, G_NORMALIZE_ALL);
  if (g_str_equal(plain, pt_term_name(own, network).str))
    return g_strdup(pt_term_text(own, network).str);
  if (g_ascii_isalpha(*plain) && strchr("xyte", *plain) && !strstr(name, "²") &&
      g_ascii_string_to_unsigned(plain + 1, 10, 0, G_MAXUINT, nullptr, nullptr))
    return g_strdup_printf("%s (%s)", pt_term_text(own, network).str, plain);
  return pt_display_name(name);
}
