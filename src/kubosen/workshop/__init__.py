"""The editor's side of the server: changing a battle's file, and what the page is shown of it."""
