package io.hdstore.interchange.arrow;

import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferManager;
import org.apache.arrow.memory.ReferenceManager;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/** Releases what is left when it is closed, since Arrow leaks the buffers of damaged input. */
public final class ReleasingAllocator extends RootAllocator {
  private static final int FEW = 64;

  private final List<ReferenceManager> given = new ArrayList<>();
  private int nextSweep = FEW;

  public ReleasingAllocator(long limit) {
    super(limit);
  }

  @Override
  public synchronized ArrowBuf buffer(long size, @Nullable BufferManager manager) {
    if (given.size() == nextSweep) {
      given.removeIf(buffer -> buffer.getRefCount() == 0);
      nextSweep = FEW + 2 * given.size();
    }
    ArrowBuf buffer = super.buffer(size, manager);
    if (size > 0) {
      given.add(buffer.getReferenceManager());
    }
    return buffer;
  }

  @Override
  public synchronized void close() {
    for (ReferenceManager buffer : given) {
      if (buffer.getRefCount() > 0) {
        buffer.release(buffer.getRefCount());
      }
    }
    super.close();
  }
}
