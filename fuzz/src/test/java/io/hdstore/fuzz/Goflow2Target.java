package io.hdstore.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.kafka.format.Goflow2Messages;
import io.hdstore.application.load.MessageDecoder;
import io.hdstore.bootstrap.FlowSeeds;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.flow.FlowDatasets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Kafka messages in goflow2's protobuf, as {@link Pieces}. Each gives flows or a refusal. */
final class Goflow2Target implements Target {
  private final MessageDecoder decoder =
      MessageDecoder.ofGoflow2(new Goflow2Messages(), FlowDatasets.FLOWS);

  @Override
  public List<byte[]> seeds() throws IOException {
    return FlowSeeds.goflow2();
  }

  @Override
  public boolean accepts(byte[] input) {
    List<String> reasons = new ArrayList<>();
    decoder.decode(
        Pieces.split(input).stream().limit(4).toList(),
        new MessageDecoder.Listener() {
          @Override
          public void accepted(Rows rows) {}

          @Override
          public void refused(int message, String reason) {
            reasons.add(reason);
          }
        });
    // The decoder turns even a failure that nobody foresaw into a refusal, in these words.
    assertThat(reasons).noneMatch(reason -> reason.contains("it cannot be read: java."));
    return reasons.isEmpty();
  }
}
