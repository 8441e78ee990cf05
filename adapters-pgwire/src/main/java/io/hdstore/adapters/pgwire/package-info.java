/** The door for PostgreSQL's clients: version 3.0 of its wire protocol. */
@NullMarked
package io.hdstore.adapters.pgwire;

import org.jspecify.annotations.NullMarked;
