// The controls that the screens for Call of Cthulhu share.

import type { JSX } from "preact";
import { type Choices, Menu, Segments } from "../../controls/choices.tsx";
import type { FieldProps } from "../../controls/field.ts";
import { More } from "../../controls/More.tsx";
import { Stepper } from "../../controls/Stepper.tsx";
import { textFields } from "../../state/screen.ts";
import { t } from "../../words/index.ts";

export const HOUSE_RULES = ["critical", "fumble"];

/** Fields that go to the engine as they are, with the house rules. */
export function withHouseRules(...names: string[]): Record<string, RegExp> {
  return textFields(...names, ...HOUSE_RULES);
}

export function Skill(props: FieldProps): JSX.Element {
  return <Stepper {...props} max={999} step={5} />;
}

export function BonusDice(props: FieldProps): JSX.Element {
  const choices: Choices = [
    ["-2", "−2"],
    ["-1", "−1"],
    ["", "0"],
    ["1", "+1"],
    ["2", "+2"],
  ];
  return <Segments {...props} choices={choices} />;
}

export function Difficulty(): JSX.Element {
  const choices: Choices = [
    ["", t("Regular")],
    ["hard", t("Hard")],
    ["extreme", t("Extreme")],
  ];
  return <Menu name="difficulty" label={t("Difficulty")} choices={choices} isNarrow />;
}

export function HouseRules(): JSX.Element {
  return (
    <More title={t("House rules")} names={HOUSE_RULES}>
      <Stepper name="critical" label={t("Critical up to")} min={1} max={100} placeholder={1} />
      <Stepper name="fumble" label={t("Fumble from")} min={1} max={100} placeholder={100} />
    </More>
  );
}
