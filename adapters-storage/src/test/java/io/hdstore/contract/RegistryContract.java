package io.hdstore.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.registry.Holdings;
import io.hdstore.application.registry.LocalRegistry;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What every {@link Registry} does, with one cluster that is named as the local one is. */
public abstract class RegistryContract {
  private static final Field TIME = new Field(0, "time", ValueType.TIMESTAMP, false);
  protected static final Schema FLOWS = Schema.byTime("flows", List.of(TIME), TIME);
  protected static final Schema NEWER =
      Schema.byTime("flows", List.of(TIME, new Field(1, "note", ValueType.STRING, true)), TIME);

  protected abstract Registry registry();

  @Test
  void listsDatasetsByIdAndKeepsTheNewestSchema() {
    Schema alerts = Schema.byTime("alerts", List.of(TIME), TIME);
    List.of(FLOWS, FLOWS, NEWER, FLOWS, alerts).forEach(registry()::createDataset);
    registry().refresh();

    assertThat(registry().datasets()).containsExactly(alerts, NEWER);
    assertThat(registry().clusters()).containsExactly(LocalRegistry.NAME);
  }

  @Test
  void refusesAnIdThatClashes() {
    registry().createDataset(FLOWS);
    Field other = new Field(0, "time", ValueType.DATETIME, false);

    for (Schema clash :
        List.of(
            Schema.byTime("FLOWS", List.of(TIME), TIME),
            Schema.byTime("flows", List.of(other), other))) {
      assertThatThrownBy(() -> registry().createDataset(clash))
          .isInstanceOfSatisfying(
              HdException.class,
              failure -> assertThat(failure.code()).isEqualTo(ErrorCode.DATASET_EXISTS));
    }
    assertThat(registry().datasets()).containsExactly(FLOWS);
  }

  @Test
  void holdingsIncludeEveryAdmittedWrite() {
    Set<String> only = Set.of(LocalRegistry.NAME);
    registry().admitWrite(LocalRegistry.NAME, WriteRequest.broadcast(FLOWS, null).among(only));
    assertThat(registry().datasets()).containsExactly(FLOWS);
    registry().admitWrite(LocalRegistry.NAME, WriteRequest.of(FLOWS, null));

    assertThat(registry().holdings(FLOWS).join()).isEqualTo(new Holdings(only, only));
    assertThat(registry().change(new DatasetChange.Drop("absent"))).isEqualTo(ChangeReport.NONE);
  }
}
