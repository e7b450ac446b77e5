package dev.coppice.planner.calcite.validate;

import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;
import static java.util.Objects.requireNonNull;

import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.calcite.node.CalciteTypes;
import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.node.SourceTable;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, left with names and grouping: the types are decided by our operators. */
public final class Validator extends SqlValidatorImpl {
  private static final Config CONFIG =
      Config.DEFAULT
          .withIdentifierExpansion(true)
          .withTypeCoercionEnabled(false)
          .withConformance(
              new SqlDelegatingConformance(SqlConformanceEnum.DEFAULT) {
                /** This allows SEMI JOIN and ANTI JOIN, and nothing else. */
                @Override
                public boolean isLiberal() {
                  return true;
                }

                @Override
                public boolean isGroupByAlias() {
                  return true;
                }

                @Override
                public boolean isGroupByOrdinal() {
                  return true;
                }

                @Override
                public boolean isHavingAlias() {
                  return true;
                }
              });

  /** Calcite builds its table by reflection, and few statements look anything up in it. */
  private static final SqlOperatorTable OPERATORS =
      new SqlOperatorTable() {
        @Override
        public void lookupOperatorOverloads(
            SqlIdentifier name,
            @Nullable SqlFunctionCategory category,
            SqlSyntax syntax,
            List<SqlOperator> found,
            SqlNameMatcher matcher) {
          SqlStdOperatorTable.instance()
              .lookupOperatorOverloads(name, category, syntax, found, matcher);
        }

        @Override
        public List<SqlOperator> getOperatorList() {
          return SqlStdOperatorTable.instance().getOperatorList();
        }
      };

  static final Set<SqlKind> DIRECTIONS =
      Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST);

  private final UsingColumns usingColumns;
  private int openSubqueries;

  /** The queries being validated, innermost first. After a failure, the first is where it was. */
  private final Deque<SqlSelect> open = new ArrayDeque<>();

  /** The original names of the columns that {@code *} had to rename to keep them apart. */
  private final IdentityHashMap<SqlNode, Map<String, String>> renamed = new IdentityHashMap<>();

  private Validator(CalciteCatalogReader catalog, SqlNodes nodes) {
    super(OPERATORS, catalog, CalciteTypes.FACTORY, CONFIG);
    usingColumns = new UsingColumns(this, nodes);
  }

  public static Validator over(SqlNode query, SqlNodes nodes) {
    CalciteSchema schema = CalciteSchema.createRootSchema(false, false);
    addSources(query, nodes, schema);
    return new Validator(
        new CalciteCatalogReader(
            schema,
            SqlNameMatchers.withCaseSensitive(true),
            List.of(List.of()),
            CalciteTypes.FACTORY,
            CalciteConnectionConfig.DEFAULT) {},
        nodes);
  }

  private static void addSources(@Nullable SqlNode node, SqlNodes nodes, CalciteSchema schema) {
    if (node instanceof SqlIdentifier name && name.isSimple()) {
      TableSource source = nodes.sourceNamed(name.getSimple());
      if (source != null) {
        schema.add(name.getSimple(), new SourceTable(source));
      }
    } else if (node instanceof SqlCall call) {
      call.getOperandList().forEach(each -> addSources(each, nodes, schema));
    } else if (node instanceof SqlNodeList list) {
      list.forEach(each -> addSources(each, nodes, schema));
    }
  }

  public CoppiceException describe(CalciteContextException failure) {
    return ValidationErrors.describe(failure, this);
  }

  /** Whether the select list of the query that failed gives this name to another expression. */
  boolean isAlias(String name) {
    return !open.isEmpty()
        && anyMatch(
            open.element().getSelectList(),
            item ->
                item.getKind() == SqlKind.AS
                    && name.equals(SqlValidatorUtil.alias(item))
                    && !name.equals(SqlValidatorUtil.alias(SqlUtil.stripAs(item))));
  }

  /** The columns of each table of the query that failed. */
  Map<String, List<String>> visibleColumns() {
    Map<String, List<String>> columns = new LinkedHashMap<>();
    SelectScope scope = open.isEmpty() ? null : getRawSelectScope(open.peek());
    if (scope != null) {
      for (SqlValidatorNamespace table : scope.getChildren()) {
        try {
          String alias = SqlValidatorUtil.alias(requireNonNull(table.getEnclosingNode()), 0);
          columns.put(alias, table.getRowType().getFieldNames());
        } catch (CalciteContextException | CoppiceException faulty) {
          // A table that has a fault of its own has no columns to suggest.
        }
      }
    }
    return columns;
  }

  public List<String> columnNames(SqlNode validated) {
    SqlNode first = validated;
    while (!(first instanceof SqlSelect)) {
      first = first instanceof SqlWith with ? with.body : ((SqlCall) first).operand(0);
    }
    Map<String, String> originalNames = renamed.getOrDefault(first, Map.of());
    return mapList(
        getValidatedNodeType(validated).getFieldNames(),
        name -> QueryNodes.originalName(originalNames.getOrDefault(name, name)));
  }

  @Override
  protected void addToSelectList(
      List<SqlNode> list,
      Set<String> aliases,
      List<Map.Entry<String, RelDataType>> fields,
      SqlNode column,
      SelectScope scope,
      boolean includeSystemVars) {
    ProductLimit.COLUMNS.check(list.size() + 1);
    PlanningBudget.add(0, 1);
    super.addToSelectList(list, aliases, fields, column, scope, includeSystemVars);
    renamed
        .computeIfAbsent(scope.getNode(), absent -> new HashMap<>())
        .put(fields.get(fields.size() - 1).getKey(), SqlValidatorUtil.alias(column, 0));
  }

  @Override
  protected void registerNamespace(
      @Nullable SqlValidatorScope scope,
      @Nullable String alias,
      SqlValidatorNamespace table,
      boolean isNullable) {
    super.registerNamespace(scope, alias, table, isNullable);
    SemiJoin.hide(table, scope);
  }

  @Override
  protected void validateSelect(SqlSelect select, RelDataType targetRowType) {
    open.push(select);
    usingColumns.expand(select);
    boolean isGrouped = isAggregate(select);
    SqlNode qualify = select.getQualify();
    // Calcite would insist on a window function of its own there.
    select.setQualify(null);
    if (isGrouped && open.size() > 1) {
      new OuterColumns(this, select).hide();
    }
    super.validateSelect(select, targetRowType);
    List<SqlNode> items =
        requireNonNull(requireNonNull(getRawSelectScope(select)).getExpandedSelectList());
    if (qualify != null) {
      select.setQualify(validated(qualify, select, items));
    }
    new CallPlacement(select, items).check(isGrouped, openSubqueries > 0);
    open.pop();
  }

  private SqlNode validated(SqlNode qualify, SqlSelect select, List<SqlNode> items) {
    SqlShuttle aliases =
        new SqlShuttle() {
          @Override
          public @Nullable SqlNode visit(SqlCall call) {
            return call.getKind() == SqlKind.SCALAR_QUERY ? call : super.visit(call);
          }

          @Override
          public SqlNode visit(SqlIdentifier name) {
            return items.stream()
                .filter(
                    item ->
                        name.isSimple() && name.getSimple().equals(SqlValidatorUtil.alias(item)))
                .map(SqlUtil::stripAs)
                .findFirst()
                .orElse(name);
          }
        };
    SqlValidatorScope scope = getWhereScope(select);
    SqlNode named = new ColumnsBeforeAliases(this, select).inSortKey(qualify);
    SqlNode condition = expand(requireNonNull(named.accept(aliases)), scope);
    deriveType(scope, condition);
    return condition;
  }

  /** The table of a qualified column, and the scope that has it. */
  public Optional<SqlValidatorScope.Resolve> tableOf(
      SqlIdentifier column, SqlValidatorScope scope) {
    SqlValidatorScope.ResolvedImpl tables = new SqlValidatorScope.ResolvedImpl();
    scope.resolve(column.names.subList(0, 1), getCatalogReader().nameMatcher(), false, tables);
    return tables.count() == 1 ? Optional.of(tables.only()) : Optional.empty();
  }

  /**
   * Calcite sees the keys without their directions. For DESC it would look up a message, and first
   * generate a class with a method for each message that it has.
   */
  @Override
  protected void validateOrderList(SqlSelect select) {
    SqlNodeList written = select.getOrderList();
    if (written == null) {
      return;
    }
    ColumnsBeforeAliases columns = new ColumnsBeforeAliases(this, select);
    List<SqlNode> values = mapList(written, key -> columns.inSortKey(withoutDirection(key)));
    select.setOrderBy(new SqlNodeList(values, written.getParserPosition()));
    super.validateOrderList(select);
    Iterator<SqlNode> keys = written.iterator();
    requireNonNull(select.getOrderList()).replaceAll(value -> withDirectionOf(keys.next(), value));
  }

  private static SqlNode withoutDirection(SqlNode key) {
    return key.isA(DIRECTIONS) ? withoutDirection(((SqlCall) key).operand(0)) : key;
  }

  private static SqlNode withDirectionOf(SqlNode key, SqlNode value) {
    return key instanceof SqlCall call && key.isA(DIRECTIONS)
        ? call.getOperator()
            .createCall(key.getParserPosition(), withDirectionOf(call.operand(0), value))
        : value;
  }

  /** Nothing needs the row type of a join, which would list all its columns at each level. */
  @Override
  protected void validateFrom(SqlNode from, RelDataType targetRowType, SqlValidatorScope scope) {
    if (from instanceof SqlJoin join) {
      validateJoin(join, scope);
    } else {
      super.validateFrom(from, targetRowType, scope);
    }
  }

  /** Calcite would expand the whole list again for each key of ORDER BY that names an item. */
  @Override
  public SqlNodeList expandStar(SqlNodeList items, SqlSelect select, boolean includeSystemVars) {
    return requireNonNull(getRawSelectScope(select)).getExpandedSelectList() == null
        ? super.expandStar(items, select, includeSystemVars)
        : items;
  }

  /** A qualified name was looked up when its clause was expanded. */
  @Override
  public void validateIdentifier(SqlIdentifier name, SqlValidatorScope scope) {
    if (name.isSimple()) {
      super.validateIdentifier(name, scope);
    }
  }

  /** A name such as PI is a column, never one of Calcite's functions. */
  @Override
  public @Nullable SqlCall makeNullaryCall(SqlIdentifier identifier) {
    return null;
  }

  /** NULL and bind variables come with their types. */
  @Override
  protected void inferUnknownTypes(RelDataType inferred, SqlValidatorScope scope, SqlNode node) {}

  /** A subquery has the type of its rows, which the operator around it takes apart. */
  @Override
  public RelDataType deriveType(SqlValidatorScope scope, SqlNode node) {
    YieldPoint.pass();
    if (node.getKind() == SqlKind.AS) {
      return deriveType(scope, SqlUtil.stripAs(node));
    } else if (node.getKind() != SqlKind.SCALAR_QUERY) {
      return super.deriveType(scope, node);
    }
    openSubqueries++;
    RelDataType rows = deriveType(scope, ((SqlCall) node).operand(0));
    openSubqueries--;
    return rows;
  }
}
