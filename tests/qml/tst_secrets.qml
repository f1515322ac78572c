import QtQuick
import Jobgate.Test

// Looks at every text in the window, hidden ones too, on each screen that could show a planted secret.
ConsoleCase {
    readonly property string secret: Fixture.secret()

    function textsOf(item: Item): string {
        return [item.text ?? "", Fixture.accessibleName(item), ...Array.from(item.children, textsOf)].join("\n");
    }

    function showsNoSecret(masks: bool): void {
        const texts = textsOf(app.contentItem.parent);
        verify(!texts.includes(secret.slice(2, -2)), "no secret is shown");
        verify(!masks || texts.includes("••••••••"), "a mask is shown");
    }

    function test_noScreenShowsOne(): void {
        const route = "data_class: synthetic\nside_effect: none\n";
        const plan = "job_class: lint\nworking_directory: .\ntimezone: UTC\nretries: 0\n";
        const jobs = {
            "in-file": `goal: Seed\n${route}files: [src/seed.yaml]\n`,
            "in-goal": `goal: Log in to postgres://app:${secret}@db.corp.example/app\n${route}files: []\n`,
            "in-env": `${plan}env: {DB_PASSWORD: ${secret}}\n`,
            "in-env-list": `${plan}env: ["DB_PASSWORD=${secret}"]\n`,
            "in-argv": `${plan}argv:\n  - psql\n  - --password\n  - ${secret}\n`,
            "in-command": `${plan}argv: mysql --password=${secret} shop\n`,
            "in-invalid": `${plan}retires: 1\nargv: [psql, --password, ${secret}]\n`,
            "in-broken": `${route}password: "${secret}\nfiles: [\n`
        };
        Fixture.write("src/seed.yaml", `database:\n  password: ${secret}\n`);
        for (const name in jobs)
            Fixture.write(`cards/${name}.yaml`, jobs[name]);
        launch({
                "launchFolder": folder
            });
        for (const name in jobs) {
            click(name);
            inspects(name);
            showsNoSecret(name === "in-file" || name === "in-goal" || name === "in-env");
            keyClick(Qt.Key_Return);
            see(/^Secrets are masked/);
            showsNoSecret(true);
            keyClick(Qt.Key_Escape);
            click("Edit card");
            see(/^Verdict: (Blocked|Invalid)/);
            showsNoSecret(true);
            click("Cancel");
        }
        click("Failures");
        const causes = app.screens[1].causes;
        verify(causes.count > 6);
        for (let cause = 0; cause < causes.count; ++cause) {
            causes.select(cause);
            for (let job = 0; job < causes.jobs.count; ++job) {
                causes.jobs.select(job);
                tryCompare(findChild(app, "causeMessage"), "message", causes.detail.message);
                const excerpt = causes.detail.card;
                const line = excerpt.lines[excerpt.markedRow];
                see(`Line ${line.number}: ${line.key}${line.before}${line.marked}${line.after}`);
                showsNoSecret(false);
            }
        }
    }

    name: "Secrets"
}
