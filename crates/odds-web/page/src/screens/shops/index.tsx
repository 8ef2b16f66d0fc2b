import type { JSX } from "preact";
import { Details } from "../../answer/Details.tsx";
import { Workbench } from "../../answer/Workbench.tsx";
import { Segments, Switch } from "../../controls/choices.tsx";
import { Icon } from "../../controls/Icon.tsx";
import { More } from "../../controls/More.tsx";
import { rowsOf } from "../../controls/rows.ts";
import { RulesMenu } from "../../controls/RulesMenu.tsx";
import { Stepper } from "../../controls/Stepper.tsx";
import { TextField } from "../../controls/TextField.tsx";
import { command, flags } from "../../engine/args.ts";
import { entriesOf, highestIn, numberIn, useSheet } from "../../engine/sheet.ts";
import { type Asked, refused, useAnswer } from "../../engine/useAnswer.ts";
import { question } from "../../state/current.ts";
import { filesOf } from "../../state/files.ts";
import { range, wholeNumber } from "../../state/question.ts";
import { ON, RULES_FIELDS, type Screen, oneOf, textFields } from "../../state/screen.ts";
import { t } from "../../words/index.ts";
import { FRESH_UNIT, MOST_COSTS, badCount, othersField, positionFlags } from "./position.ts";
import { Unit } from "./Unit.tsx";

const MOST_UNITS = 8;
/** XP is held towards one level of one game, and means nothing at another. */
const NO_XP = { xp: "" };
const COUNTS = [
  "level",
  "gold",
  "xp",
  "rounds",
  "shops",
  "units",
  "own",
  "rivals",
  ...range(1, MOST_COSTS).map(othersField),
];

export const SHOPS: Screen = {
  id: "shops",
  title: "Shops",
  fields: {
    ...RULES_FIELDS,
    ...textFields(...COUNTS),
    cost: /^\d{0,2}$/,
    stars: oneOf("", "1", "2", "3"),
    ask: oneOf("plan", "roll"),
    any: ON,
  },
  lists: Object.keys(FRESH_UNIT),
  example: {
    ...{ rules: "tft-18", level: "7", gold: "60", xp: "44" },
    ...{ cost: "4", own: "1", rivals: "2", stars: "2", "others-4": "13" },
  },
  View: Shops,
};

/** Whether a game's shops are paid for in gold. Until its rules are known, they are taken to be. */
function usesGold(sheet: Asked): boolean {
  return entriesOf(sheet).length === 0 || numberIn(sheet, "reroll_gold") !== undefined;
}

/** A plan's figure is rounded, so it is the curve that knows when there is no chance at all. */
function whyUnreachable({ last, isStale }: Asked): string | undefined {
  if (isStale || last?.answer.data.reachable !== false) return undefined;
  return [last.answer.headline, ...last.answer.notes].join(" ");
}

function Shops(): JSX.Element {
  const asking = question.value;
  const sheet = useSheet(asking);
  const bad = badCount(asking);
  const position = bad === undefined ? positionFlags(asking) : undefined;
  const hasGold = usesGold(sheet);
  const isPlan = hasGold && asking.get("ask") !== "roll";
  const budget = isPlan
    ? flags(asking, "gold", "xp", "rounds")
    : hasGold
      ? flags(asking, "gold")
      : ["--shops", asking.get("shops") || "1"];

  const files = filesOf(asking);
  const answered = useAnswer(
    position && command(isPlan ? "chess plan" : "chess roll", [], position, budget),
    files,
  );
  const asked =
    bad === undefined
      ? answered
      : refused(answered, t("`{text}` is no count; give 0 or more", { text: bad.slice(0, 20) }));
  const curve = useAnswer(
    position && hasGold ? command("chess gold", [], position) : undefined,
    files,
  );

  const gold = wholeNumber(asking.get("gold"));
  const isDone = !position && bad === undefined;
  return (
    <Workbench
      asked={asked}
      prompt={
        isDone
          ? t("You have every copy that you want. Add a unit, or ask for more stars.")
          : undefined
      }
      say={(answer) => whyUnreachable(curve) ?? answer.headline ?? ""}
      controls={<Controls sheet={sheet} isPlan={isPlan} />}
    >
      {!isDone && <Details asked={asked} bars="at_least" />}
      {!isDone && hasGold && (
        <Details
          asked={curve}
          caption={t("If you stay at level {level} and roll", { level: asking.get("level") })}
          follows={asked}
          marker={gold === undefined ? undefined : { x: gold }}
        />
      )}
    </Workbench>
  );
}

function Controls({ sheet, isPlan }: { sheet: Asked; isPlan: boolean }): JSX.Element {
  const asking = question.value;
  const units = rowsOf(FRESH_UNIT);
  const costs = [...new Set(asking.all("cost"))].sort();
  const toLeave = numberIn(sheet, `xp.to_leave.${wholeNumber(asking.get("level")) ?? 0}`);
  const lacksUnits = entriesOf(sheet).length > 0 && highestIn(sheet, "units") === undefined;
  return (
    <>
      {usesGold(sheet) && (
        <Segments
          name="ask"
          label={t("Ask")}
          hidesLabel
          choices={[
            ["plan", t("Roll or level?")],
            ["roll", t("If I roll it all")],
          ]}
        />
      )}
      <Stepper
        name="level"
        alsoSets={NO_XP}
        label={t("Level")}
        min={1}
        max={highestIn(sheet, "odds_percent") ?? highestIn(sheet, "slots_at")}
      />
      {usesGold(sheet) ? (
        <Stepper name="gold" label={t("Gold")} step={2} />
      ) : (
        <Stepper name="shops" label={t("Shops to see")} min={1} placeholder={1} />
      )}
      {isPlan && (
        <>
          <Stepper
            name="xp"
            label={toLeave ? t("XP, of {total}", { total: toLeave }) : t("XP")}
            step={2}
            max={toLeave && toLeave - 1}
            placeholder={0}
          />
          <Stepper name="rounds" label={t("Within rounds")} min={1} max={30} placeholder={1} />
        </>
      )}
      {units.indexes.map((index) => (
        <Unit
          key={index}
          index={index}
          highestCost={highestIn(sheet, "copies") ?? 5}
          onRemove={units.indexes.length > 1 ? () => units.remove(index) : undefined}
        />
      ))}
      {units.indexes.length > 1 && <Switch name="any" label={t("Any one of them is enough")} />}
      <button
        type="button"
        class="wide"
        disabled={units.indexes.length >= MOST_UNITS}
        onClick={units.add}
      >
        <Icon name="plus" />
        {t("Add a unit")}
      </button>
      <RulesMenu like="chess" alsoSets={NO_XP} />
      {(lacksUnits || asking.get("units")) && (
        <TextField
          name="units"
          label={t("Different units in your lobby, as tier:count")}
          placeholder="1:12,2:20"
        />
      )}
      <More title={t("Copies of other units that are taken")} names={costs.map(othersField)}>
        {costs.map((cost) => (
          <Stepper
            key={cost}
            name={othersField(cost)}
            label={t("Other {cost}-costs", { cost })}
            placeholder={0}
          />
        ))}
      </More>
    </>
  );
}
