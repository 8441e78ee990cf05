/** SQL sessions: the one query path that every door shares. */
@NullMarked
package io.hdstore.application.sql;

import org.jspecify.annotations.NullMarked;
