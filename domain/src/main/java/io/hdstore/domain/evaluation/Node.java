package io.hdstore.domain.evaluation;

/** One step of an evaluation. It computes its vector once for each selection. */
public abstract class Node {
  final Cursor cursor;
  private final Vector vector = new Vector();
  private long stamp = -1;

  Node(Cursor cursor) {
    this.cursor = cursor;
  }

  /** The values for the cursor's selected rows. The caller must not change them. */
  public final Vector evaluate() {
    if (stamp != cursor.selectionStamp()) {
      compute(vector, cursor.count());
      stamp = cursor.selectionStamp();
    }
    return vector;
  }

  abstract void compute(Vector out, int count);
}
