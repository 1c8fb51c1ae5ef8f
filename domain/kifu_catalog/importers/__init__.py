"""Making packs from card databases that users have."""
