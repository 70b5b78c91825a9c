"""Projects, table and record import, and result export."""
