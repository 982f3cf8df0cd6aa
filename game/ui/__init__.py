"""The widget set: one page to draw on, menus and prompts, for keyboard, mouse and pad alike."""
