import type { JSX } from "preact";
import { Details } from "../../answer/Details.tsx";
import { Workbench } from "../../answer/Workbench.tsx";
import { Stepper } from "../../controls/Stepper.tsx";
import { TextField } from "../../controls/TextField.tsx";
import { command, flags } from "../../engine/args.ts";
import { useAnswer } from "../../engine/useAnswer.ts";
import { question } from "../../state/current.ts";
import type { Screen } from "../../state/screen.ts";
import { t } from "../../words/index.ts";
import { BonusDice, HOUSE_RULES, HouseRules, Skill, withHouseRules } from "./controls.tsx";

export const SANITY: Screen = {
  id: "coc/sanity",
  title: "Sanity",
  fields: withHouseRules("sanity", "loss", "int", "lost-today", "bonus"),
  example: { sanity: "45", loss: "1/1d10", int: "70" },
  View: Sanity,
};

function Sanity(): JSX.Element {
  const asking = question.value;
  const options = flags(asking, "int", "lost-today", "bonus", ...HOUSE_RULES);
  const asked = useAnswer(
    command("coc sanity", [asking.get("sanity"), asking.get("loss")], options),
  );
  const controls = (
    <>
      <Stepper name="sanity" label={t("Sanity now")} max={99} />
      <TextField name="loss" label={t("Loss: success/failure")} placeholder="1/1d6" isNarrow />
      <Skill name="int" label="INT" />
      <Stepper name="lost-today" label={t("Lost today")} max={99} placeholder={0} />
      <BonusDice name="bonus" label={t("Penalty or bonus dice")} />
      <HouseRules />
    </>
  );
  return (
    <Workbench asked={asked} controls={controls}>
      <Details asked={asked} bars="p" />
    </Workbench>
  );
}
