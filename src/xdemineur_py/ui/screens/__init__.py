"""What the field is being used for: playing, watching or practising."""
