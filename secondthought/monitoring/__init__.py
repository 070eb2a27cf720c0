"""What an operator's tools ask: is the site well, and how is it doing."""
