/** PostgreSQL's types, on which its wire protocol and its catalog must agree. */
@NullMarked
package io.hdstore.interchange.postgres;

import org.jspecify.annotations.NullMarked;
