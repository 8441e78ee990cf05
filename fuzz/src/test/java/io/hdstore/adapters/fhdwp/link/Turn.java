package io.hdstore.adapters.fhdwp.link;

import java.util.List;

/** One byte of a conversation: one of a target's steps, on one of the streams 0 to 3. */
public record Turn<S>(S step, int stream) {
  private static final int STREAMS = 4;

  public static <S> Turn<S> of(byte choice, S[] steps) {
    return new Turn<>(steps[(choice & 0xff) / STREAMS % steps.length], (choice & 0xff) % STREAMS);
  }

  /** The byte that stands for the step on the stream. */
  public static <S extends Enum<S>> byte turn(S step, int stream) {
    return (byte)
        (List.of(step.getDeclaringClass().getEnumConstants()).indexOf(step) * STREAMS + stream);
  }
}
