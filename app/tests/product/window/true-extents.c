/* Preloaded into the window when it is tested on a newer GTK. The place that GTK 4.22
 * reports for a widget leaves out the padding of all its ancestors, and a click there would miss. */

#include <stdlib.h>

typedef struct {
  float x, y, width, height;
} Rectangle;

/* GtkAccessibleInterface, which the headers of GTK 4.8 keep private. */
typedef struct {
  void *type[2], *other_methods[5];
  int (*get_bounds)(void *widget, int *x, int *y, int *width, int *height);
} Accessible;

void *gtk_widget_get_type(void), *gtk_accessible_get_type(void), *gtk_widget_get_parent(void *);
void *g_type_class_ref(void *), *g_type_interface_peek(void *, void *);
int gtk_widget_compute_bounds(void *widget, void *target, Rectangle *bounds);

static int get_bounds(void *widget, int *x, int *y, int *width, int *height) {
  void *parent = gtk_widget_get_parent(widget) ? gtk_widget_get_parent(widget) : widget;
  Rectangle own, outer;
  if (!gtk_widget_compute_bounds(widget, parent, &own) ||
      !gtk_widget_compute_bounds(parent, parent, &outer)) {
    return 0;
  }
  *x = own.x - outer.x, *y = own.y - outer.y, *width = own.width, *height = own.height;
  return 1;
}

__attribute__((constructor)) static void correct(void) {
  unsetenv("LD_PRELOAD");
  void *widgets = g_type_class_ref(gtk_widget_get_type());
  ((Accessible *)g_type_interface_peek(widgets, gtk_accessible_get_type()))->get_bounds = get_bounds;
}
