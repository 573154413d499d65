"""Deduction, explanations, odds and no-guess layouts. It sees only what the player sees."""
