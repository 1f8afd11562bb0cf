//! What every front end shares: pacing, launcher, pause menu, key bindings, saves, recording.
