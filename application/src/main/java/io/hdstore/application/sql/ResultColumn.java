package io.hdstore.application.sql;

import io.hdstore.domain.schema.SqlType;

/** The name and type of one column of a result. */
public record ResultColumn(String name, SqlType type) {}
