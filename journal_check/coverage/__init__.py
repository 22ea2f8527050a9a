"""Which cases should exist in time, and where each row lies. It knows no rule."""
