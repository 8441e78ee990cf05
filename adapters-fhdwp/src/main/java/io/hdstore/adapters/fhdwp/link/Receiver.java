package io.hdstore.adapters.fhdwp.link;

import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.domain.error.HdException;

/**
 * One end of a connection. Its methods run on the connection's event loop and must not block. If
 * one throws, the peer is told why and the connection ends.
 */
public interface Receiver {
  /** The greeting has passed. A listener may refuse its peer here. */
  void opened(Connection connection);

  void received(Frame frame);

  /** Comes once and last, also for a connection that never opened. */
  void ended(HdException reason);
}
