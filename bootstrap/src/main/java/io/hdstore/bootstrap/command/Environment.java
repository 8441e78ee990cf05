package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.settings.Settings;

/** What a command runs with. Each entry of the console has streams and a stop of its own. */
public record Environment(Settings settings, Streams streams, Stop stop) {
  Environment with(Streams own, Stop turn) {
    return new Environment(settings, own, turn);
  }

  Targets targets() {
    return new Targets(settings, streams::notice, stop);
  }
}
