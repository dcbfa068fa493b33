"""What each panel of the tracker shows, as plain records for a widget to paint."""
