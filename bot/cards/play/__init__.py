"""The private panel of /play, from which a whole evening can be played by tapping."""
