/** The store in a local folder: its writes, snapshots and background work. */
@NullMarked
package io.hdstore.adapters.storage;

import org.jspecify.annotations.NullMarked;
