import { translate } from "../i18n";
import { LinkButton } from "../ui/buttons";
import { useCourse } from "./use-course";

function LoadedLessonLink({ idea }: { idea: string }) {
  const lesson = useCourse()?.find((candidate) => candidate.idea === idea);
  if (!lesson) return null;
  return (
    <LinkButton icon="book" path={["course", idea]}>
      {translate("lesson_titled", { title: lesson.title })}
    </LinkButton>
  );
}

/** Shows a link to the lesson on `idea`, if the course has one. An empty `idea` does not load the course. */
export function LessonLink({ idea }: { idea: string }) {
  return idea ? <LoadedLessonLink idea={idea} /> : null;
}
