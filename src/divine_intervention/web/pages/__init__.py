"""The pages: their routes, their dialogs, and what their templates are given."""
