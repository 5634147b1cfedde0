#include "pt-names.h"

guint pt_spot_neuron_in(PtSpot spot, const PtLayer *layer) {
  guint neuron = spot.kind == PT_SPOT_NEURON ? spot.number - layer->first_neuron : 0;
  if (spot.kind == PT_SPOT_PARAMETER && spot.parameter.layer == layer->index)
    neuron = spot.parameter.neuron;
  return neuron < layer->shape.size ? neuron : 0;
}

PtText pt_parameter_index(const PtNetwork *network, PtParameter parameter) {
  const PtLayer *layer = &network->layers[parameter.layer];
  guint to = layer->first_neuron + parameter.neuron;
  if (pt_network_is_offset(network, parameter))
    return pt_text("%u", to);
  return pt_text("%u%s%u", pt_layer_source(layer, parameter.input), to > 9 ? "," : "", to);
}

PtText pt_parameter_symbol(const PtNetwork *network, PtParameter parameter) {
  const PtOffset *offset = network->layers[parameter.layer].shape.offset;
  return pt_text("%s%s", pt_network_is_offset(network, parameter) ? offset->symbol : "w",
                 pt_text_subscript(pt_parameter_index(network, parameter).str).str);
}

PtText pt_parameter_ascii(const PtNetwork *network, PtParameter parameter) {
  const PtOffset *offset = network->layers[parameter.layer].shape.offset;
  PtText index = pt_parameter_index(network, parameter);
  return pt_text("%s%s", pt_network_is_offset(network, parameter) ? offset->ascii : "w",
                 g_strdelimit(index.str, ",", '_'));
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

PtText pt_numbered_symbol(const char *letter, guint number) {
  return pt_text("%s%s", letter, pt_text_subscript(pt_text("%u", number).str).str);
}

char *pt_display_name(const char *name) {
  guint64 number = 0;
  if (g_ascii_isalpha(name[0]) && name[1] != '0' &&
      g_ascii_string_to_unsigned(name + 1, 10, 1, 9999, &number, NULL))
    return g_strdup(pt_numbered_symbol(pt_text("%c", name[0]).str, (guint)number).str);
  return g_strdup(name);
}
