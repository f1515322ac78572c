import QtQuick
import Jobgate.Test

ExampleCase {
    // One call of an agent, through the real hook.
    function call(tool: string, path: string): void {
        const payload = JSON.stringify({
                "hook_event_name": "PreToolUse",
                "cwd": folder,
                "tool_name": tool,
                "tool_input": {
                    "file_path": `${folder}/${path}`
                }
            });
        Example.run(`echo '${payload}' | jobgate guard hook --card cards/web/fix-paging.yaml --agent claude || [ $? = 2 ]`);
    }

    function inspect(job: string): void {
        open({
                "currentScreen": "board"
            });
        type("/" + job);
        keyClick(Qt.Key_Return);
        inspects(job);
    }

    function test_aRunIsShownLiveUntilItIsReset(): void {
        inspect("fix-paging");
        see("No call yet");
        call("Read", "web/src/paging.js");
        see("Running");
        see("1 of 12 calls");
        see(/^[1-9]\d* of 180 seconds/);
        call("Read", "web/src/basket.js");
        see("1 denial");
        see(/^Denied: .*basket.js/);
        call("WebSearch", "");
        see("Ended");
        see(/WebSearch.* card/);
        click("Reset the run");
        focuses("Cancel");
        keyClick(Qt.Key_Return);
        gone("Reset this run?");
        see("Ended");
        click("Reset the run");
        click("Reset");
        see("No call yet");
    }

    function test_aJobThatCannotBeGuardedShowsNoRun(): void {
        inspect("document-payout-api");
        see("evidence/document-payout-api");
        tryVerify(() => findChild(app, "runMonitor").run.isRead);
        verify(!find("Guarded run"));
    }

    function test_aPacketShowsItsCalls(): void {
        call("Read", "web/src/paging.js");
        call("Read", "web/src/basket.js");
        Example.run(`mv evidence/fix-paging/change.diff .
            rm -r evidence/*
            jobgate packet record cards/web/fix-paging.yaml --diff change.diff --author web-dev@corp.example --remote-calls 1 || [ $? = 1 ]`);
        open({});
        click("Guard calls tab");
        see("2 of 12 calls, 1 denied");
        see(/^Allowed: .*paging.js/);
        see(/^Denied: .*basket.js/);
    }

    name: "Run"
}
