import type { JSX } from "preact";
import { Workbench } from "../../answer/Workbench.tsx";
import { Segments } from "../../controls/choices.tsx";
import { command, flag, flags } from "../../engine/args.ts";
import { useAnswer } from "../../engine/useAnswer.ts";
import { question } from "../../state/current.ts";
import { type Screen, oneOf } from "../../state/screen.ts";
import { t } from "../../words/index.ts";
import { BonusDice, HOUSE_RULES, HouseRules, Skill, withHouseRules } from "./controls.tsx";

export const MELEE: Screen = {
  id: "coc/melee",
  title: "Melee",
  fields: {
    ...withHouseRules("skill", "target", "bonus", "bonus-defender"),
    defence: oneOf("dodge", "fight-back", "undefended"),
  },
  example: { skill: "60", defence: "fight-back", target: "45" },
  View: Melee,
};

function Melee(): JSX.Element {
  const asking = question.value;
  const defence = asking.get("defence") || "dodge";
  const defends = defence !== "undefended";
  const target = defends
    ? [...flag(defence, asking.get("target")), ...flags(asking, "bonus-defender")]
    : ["--undefended"];
  const asked = useAnswer(
    command("coc melee", [asking.get("skill")], target, flags(asking, "bonus", ...HOUSE_RULES)),
  );
  const controls = (
    <>
      <Segments
        name="defence"
        label={t("The target")}
        choices={[
          ["dodge", t("Dodges")],
          ["fight-back", t("Fights back")],
          ["undefended", t("Does nothing")],
        ]}
      />
      <Skill name="skill" label={t("Attacker's skill")} />
      {defends && <Skill name="target" label={t("Target's skill")} />}
      <BonusDice name="bonus" label={t("Attacker's penalty or bonus dice")} />
      {defends && <BonusDice name="bonus-defender" label={t("Target's penalty or bonus dice")} />}
      <HouseRules />
    </>
  );
  return <Workbench asked={asked} controls={controls} />;
}
