// A window from which the files named by its arguments, as URIs, can be dragged: a file manager for the tests.

#include <gtk/gtk.h>

static void give(GtkWidget *source, GdkDragContext *drag, GtkSelectionData *data, guint kind, guint time, gpointer uris) {
  gtk_selection_data_set_uris(data, uris);
}

int main(int count, char **arguments) {
  gtk_init(&count, &arguments);
  GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
  gtk_window_set_title(GTK_WINDOW(window), "Files");
  gtk_window_set_default_size(GTK_WINDOW(window), 100, 60);
  gtk_window_move(GTK_WINDOW(window), 1490, 0);
  gtk_drag_source_set(window, GDK_BUTTON1_MASK, NULL, 0, GDK_ACTION_COPY);
  gtk_drag_source_add_uri_targets(window);
  g_signal_connect(window, "drag-data-get", G_CALLBACK(give), arguments + 1);
  gtk_widget_show_all(window);
  gtk_main();
}
