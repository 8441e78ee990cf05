package io.hdstore.application.fault;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.net.ConnectException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FaultsTest {
  @AfterEach
  void logAgain() {
    Faults.keepWith(Faults::log);
  }

  @Test
  void keepsAFaultOnceAndTellsOnlyWhere() {
    List<Throwable> kept = new ArrayList<>();
    Faults.keepWith(
        fault -> {
          kept.add(fault);
          return "the list";
        });
    var fault = new IllegalStateException("secret");

    HdException told = Faults.explain(Faults.explain(fault));

    assertThat(told.code()).isEqualTo(ErrorCode.INTERNAL_ERROR);
    assertThat(told).hasMessage("hdstore met a fault of its own. The cause is in the list");
    assertThat(kept).containsExactly(fault);
  }

  @Test
  void aReasonIsTheRootsWordsAndNamesNoClass() {
    assertThat(Faults.reason(new IOException(new ConnectException("refused by io.example")), "?"))
        .isEqualTo("refused by io.example");
    assertThat(Faults.reason(new IOException(new ConnectException()), "?")).isEqualTo("?");
    assertThat(Faults.reason(new ClassCastException("class java.lang.Long is no text"), "?"))
        .isEqualTo("?");
  }
}
