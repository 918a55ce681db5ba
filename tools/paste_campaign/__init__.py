"""A seeded campaign of right and wrong pastes for `verify`. Run it with `python -m tools.paste_campaign`."""
