"""What the editor shows beside its forms."""
