"""What both front ends share: the loop, events, commands, screens, pages and sentences."""
