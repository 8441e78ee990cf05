package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.console.Screen;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** Asks before a command does what cannot be undone. */
record Consent(Streams streams, Stop stop) {

  void require(String effect, String question) {
    if (!streams.inIsTerminal()) {
      throw new UsageException(effect + ". Add --yes to do it");
    }
    streams.tell(effect);
    String answer = stop.unlessRequested(() -> ask(question + " [y/N] "));
    if (!answer.strip().matches("(?i)y|yes")) {
      throw new HdException(ErrorCode.QUERY_CANCELLED, "Nothing was changed");
    }
  }

  private String ask(String prompt) {
    Screen screen = streams.screen();
    if (screen != null) {
      return screen.ask(prompt);
    }
    streams.err().print(prompt);
    streams.err().flush();
    return new BufferedReader(new InputStreamReader(streams.in(), StandardCharsets.UTF_8))
        .lines()
        .findFirst()
        .orElse("");
  }
}
