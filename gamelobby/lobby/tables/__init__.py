"""Tables, and how players come to sit at one."""
