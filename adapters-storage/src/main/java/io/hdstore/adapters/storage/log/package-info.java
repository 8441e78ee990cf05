/** The write log, which makes small writes durable in groups. */
@NullMarked
package io.hdstore.adapters.storage.log;

import org.jspecify.annotations.NullMarked;
