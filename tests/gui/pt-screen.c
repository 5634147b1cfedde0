#include "pt-screen.h"

#define ACCESSIBLE "org.a11y.atspi.Accessible"

enum { STATE_VISIBLE = 30, WINDOW_COORDINATES = 1, TIMEOUT_MS = 20000 };
/* Below the root are the programs, and below those their windows. */
enum { WINDOW_DEPTH = 2 };

static GDBusConnection *get_bus(void) {
  static GDBusConnection *bus;
  if (bus)
    return bus;
  g_autoptr(GError) error = nullptr;
  g_autoptr(GDBusConnection) session = g_bus_get_sync(G_BUS_TYPE_SESSION, nullptr, nullptr);
  g_autoptr(GVariant) reply =
      g_dbus_connection_call_sync(session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus",
                                  "GetAddress", nullptr, nullptr, 0, TIMEOUT_MS, nullptr, &error);
  const char *address = nullptr;
  g_assert_no_error(error);
  g_variant_get(reply, "(&s)", &address);
  bus = g_dbus_connection_new_for_address_sync(address,
                                               G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                                   G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                               nullptr, nullptr, &error);
  g_assert_no_error(error);
  return bus;
}

/* The reply's first value. Widgets come and go, so NULL only means that this one has gone. */
static GVariant *call(const PtNode *node, const char *interface, const char *method,
                      GVariant *arguments) {
  g_autoptr(GVariant) reply =
      g_dbus_connection_call_sync(get_bus(), node->bus_name, node->path, interface, method,
                                  arguments, nullptr, 0, TIMEOUT_MS, nullptr, nullptr);
  return reply ? g_variant_get_child_value(reply, 0) : nullptr;
}

static GVariant *dup_property(const PtNode *node, const char *interface, const char *name) {
  g_autoptr(GVariant) boxed =
      call(node, "org.freedesktop.DBus.Properties", "Get", g_variant_new("(ss)", interface, name));
  return boxed ? g_variant_get_variant(boxed) : nullptr;
}

static char *take_string(GVariant *value) {
  g_autoptr(GVariant) owned = value;
  return owned ? g_variant_dup_string(owned, nullptr) : g_strdup("");
}

bool pt_node_is_visible(const PtNode *node) {
  g_autoptr(GVariant) states = call(node, ACCESSIBLE, "GetState", nullptr);
  guint32 low = 0;
  if (states)
    g_variant_get_child(states, 0, "u", &low);
  return (low >> STATE_VISIBLE & 1) != 0;
}

/* Every question takes a trip over the bus, so each is put off until its answer is needed. */
static PtNode *search(const PtNode *parent, guint depth, PtNodeTest test, gpointer data) {
  g_autoptr(GVariant) children = call(parent, ACCESSIBLE, "GetChildren", nullptr);
  if (!children || g_variant_n_children(children) == 0 ||
      (depth >= WINDOW_DEPTH && !pt_node_is_visible(parent)))
    return nullptr;
  for (gsize i = 0; i < g_variant_n_children(children); i++) {
    g_autoptr(PtNode) node = g_new0(PtNode, 1);
    g_variant_get_child(children, i, "(so)", &node->bus_name, &node->path);
    node->name = take_string(dup_property(node, ACCESSIBLE, "Name"));
    if (depth + 1 >= WINDOW_DEPTH && test(node, data) && pt_node_is_visible(node))
      return g_steal_pointer(&node);
    PtNode *found = search(node, depth + 1, test, data);
    if (found)
      return found;
  }
  return nullptr;
}

PtNode *pt_screen_find(PtNodeTest test, gpointer data) {
  return search(
      &(PtNode){.bus_name = "org.a11y.atspi.Registry", .path = "/org/a11y/atspi/accessible/root"},
      0, test, data);
}

char *pt_node_dup_role(const PtNode *node) {
  return take_string(call(node, ACCESSIBLE, "GetRoleName", nullptr));
}

char *pt_node_dup_description(const PtNode *node) {
  return take_string(dup_property(node, ACCESSIBLE, "Description"));
}

void pt_node_free(PtNode *node) {
  g_free(node->bus_name);
  g_free(node->path);
  g_free(node->name);
  g_free(node);
}

double pt_node_get_value(const PtNode *node) {
  g_autoptr(GVariant) value = dup_property(node, "org.a11y.atspi.Value", "CurrentValue");
  return g_variant_get_double(value);
}

void pt_node_get_extents(const PtNode *node, int extents[4]) {
  g_autoptr(GVariant) value = call(node, "org.a11y.atspi.Component", "GetExtents",
                                   g_variant_new("(u)", WINDOW_COORDINATES));
  g_variant_get(value, "(iiii)", &extents[0], &extents[1], &extents[2], &extents[3]);
}
