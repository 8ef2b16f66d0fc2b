// One investigator's roll: plain or pushed, and helped by Luck.

import type { JSX } from "preact";
import { Workbench } from "../../answer/Workbench.tsx";
import { Switch } from "../../controls/choices.tsx";
import { Stepper } from "../../controls/Stepper.tsx";
import { command, flags } from "../../engine/args.ts";
import { useAnswer } from "../../engine/useAnswer.ts";
import { question } from "../../state/current.ts";
import { ON, type Screen } from "../../state/screen.ts";
import { t } from "../../words/index.ts";
import {
  BonusDice,
  Difficulty,
  HOUSE_RULES,
  HouseRules,
  Skill,
  withHouseRules,
} from "./controls.tsx";

export const CHECK: Screen = {
  id: "coc/check",
  title: "Check",
  fields: { ...withHouseRules("skill", "bonus", "difficulty"), push: ON },
  example: { skill: "55", bonus: "1" },
  View: Check,
};

export const LUCK: Screen = {
  id: "coc/luck",
  title: "Luck",
  fields: withHouseRules("skill", "bonus", "difficulty", "spend"),
  example: { skill: "45", spend: "20" },
  View: Luck,
};

function checkArgs(name: string, ...more: string[]): string[] {
  const asking = question.value;
  return command(
    name,
    [asking.get("skill")],
    flags(asking, ...more, "bonus", "difficulty", ...HOUSE_RULES),
  );
}

function CheckControls({ children }: { children: JSX.Element }): JSX.Element {
  return (
    <>
      <Skill name="skill" label={t("Skill")} />
      <Difficulty />
      <BonusDice name="bonus" label={t("Penalty or bonus dice")} />
      {children}
      <HouseRules />
    </>
  );
}

function Check(): JSX.Element {
  const asked = useAnswer(checkArgs(question.value.get("push") ? "coc push" : "coc check"));
  const controls = (
    <CheckControls>
      <Switch name="push" label={t("Push the roll if it fails")} />
    </CheckControls>
  );
  return <Workbench asked={asked} controls={controls} />;
}

function Luck(): JSX.Element {
  const asked = useAnswer(checkArgs("coc luck", "spend"));
  const controls = (
    <CheckControls>
      <Stepper name="spend" label={t("Most Luck to spend")} max={99} step={5} />
    </CheckControls>
  );
  return <Workbench asked={asked} controls={controls} />;
}
