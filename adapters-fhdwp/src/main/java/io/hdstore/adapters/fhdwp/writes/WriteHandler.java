package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.application.write.Write;
import io.hdstore.domain.error.HdException;

/** Decides who may write, and where to. It is asked for every write, on a thread that may block. */
public interface WriteHandler {
  /**
   * @throws HdException to refuse the write
   */
  Write begin(WriteCall call);
}
