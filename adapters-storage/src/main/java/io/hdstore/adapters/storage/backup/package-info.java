/** Backups of a data folder, restoring them, and checking either for damage. */
@NullMarked
package io.hdstore.adapters.storage.backup;

import org.jspecify.annotations.NullMarked;
