package dev.coppice.engine.file;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What a file holds, for a query that names it.
 *
 * @param hasNames whether the names of the columns are the file's own
 * @param doubt if the line that gave the names could be a row as well, the error that asks
 * @param rowCount if the file says so
 */
public record FileContents(
    List<FileColumn> columns, boolean hasNames, @Nullable String doubt, OptionalLong rowCount) {}
