/** What every kind of file shares: headers, checksummed frames, syncing and errors. */
@NullMarked
package io.hdstore.adapters.storage.file;

import org.jspecify.annotations.NullMarked;
