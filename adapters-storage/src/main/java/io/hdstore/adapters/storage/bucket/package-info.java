/** A folder's copy in an object store: who owns it, and how files go there and come back. */
@NullMarked
package io.hdstore.adapters.storage.bucket;

import org.jspecify.annotations.NullMarked;
