package io.hdstore.benchmarks.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.benchmarks.soak.Account.Sum;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccountTest {
  private static final long SECOND = 1000;
  private static final long AGE = 100;
  private static final Sum WRITE = new Sum(10, 55);

  private final Account account = new Account(Duration.ofSeconds(AGE));

  @BeforeEach
  void sendOneWrite() {
    account.send(SECOND, WRITE);
  }

  @Test
  void aWriteMayBeAbsentOnlyUntilItIsAcknowledged() {
    assertThat(audit(Map.of(), 1)).isEmpty();
    account.acknowledge(SECOND, WRITE);
    assertThat(audit(Map.of(), 1)).singleElement().asString().contains("must keep");
    assertThat(audit(Map.of(SECOND, WRITE), 1)).isEmpty();
  }

  @Test
  void findsRecordsThatAreDoubledChangedOrNeverSent() {
    assertThat(audit(Map.of(SECOND, new Sum(10, 56)), 1)).hasSize(1);
    assertThat(audit(Map.of(SECOND, WRITE.plus(WRITE)), 1)).hasSize(1);
    assertThat(audit(Map.of(SECOND + 1, WRITE), 1)).anyMatch(fault -> fault.contains("1001"));
  }

  @Test
  void whatWasSeenMustStayForTheRetentionAndThenGo() {
    assertThat(audit(Map.of(SECOND, WRITE), 1)).isEmpty();
    assertThat(audit(Map.of(), AGE)).singleElement().asString().contains("must keep");
    assertThat(audit(Map.of(), AGE + 1)).isEmpty();
    assertThat(audit(Map.of(SECOND, WRITE), AGE + Account.GRACE_SECONDS)).isEmpty();
    assertThat(audit(Map.of(SECOND, WRITE), AGE + Account.GRACE_SECONDS + 1))
        .singleElement()
        .asString()
        .contains("past the retention");
    assertThat(account.seenRecords()).isEqualTo(WRITE.records());
  }

  private List<String> audit(Map<Long, Sum> stored, long after) {
    return account.audit(account.owed(), stored, SECOND + after, SECOND + after);
  }
}
