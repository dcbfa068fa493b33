"""What each command does. The rules ask games/ and bodies/ for whatever differs between them."""
