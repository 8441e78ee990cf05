/** The record of what is committed: schemas, segments and write IDs. */
@NullMarked
package io.hdstore.adapters.storage.catalog;

import org.jspecify.annotations.NullMarked;
