package io.hdstore.application.load;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The port that parses one format of messages. It knows nothing of datasets. */
public interface MessageReader {
  /**
   * Gives the records of all the messages, in as few pieces as it can. Any thread may call it.
   *
   * @param wanted which columns will be used; it may leave out the others
   * @throws Refusal if any of the messages is malformed
   */
  void read(List<byte[]> messages, Predicate<String> wanted, Consumer<SourceRows> sink);
}
