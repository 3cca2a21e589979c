local faults = require("retrace.base.faults")
local plurals = require("retrace.features.translation.plurals")
local rt, play = require("retrace"), require("retrace.testing")
local studio = require("tests.spec.graphics.studio")
local widgets = require("retrace.testing.widgets")

local translate = rt.language.translate

describe("translation", function()
  local project
  before_each(function()
    project = studio.open({
      ["assets/languages/en.json"] = [[{ "menu": { "play": "Play", "quit": "Quit" },
        "coins": { "one": "{count} coin", "other": "{count} coins" }, "hi": "Hi, {name}" }]],
      ["assets/languages/shop/ja.json"] = [[{ "buy": "買う", "menu.play": "unused" }]],
      ["assets/languages/ja.json"] = [[{ "$name": "日本語", "menu.play": "はじめる",
        "coins": { "one": "unused", "other": "{count}枚" } }]],
    })
    studio.load({})
    rt.language.set("en")
  end)
  after_each(studio.close)

  it("falls back on the project's language, and then on the key", function()
    rt.language.set("ja")
    assert.same(
      { "はじめる", "Quit", "Nothing" },
      { translate("menu.play"), translate("menu.quit"), translate("Nothing") }
    )
    assert.same({ "en", "ja" }, rt.language.list())
    assert.equal("日本語", rt.language.name("ja"))
  end)

  it("takes further tables from an included folder, beneath the project's own", function()
    rt.language.include("assets/languages/shop")
    rt.language.set("ja")
    assert.same({ "買う", "はじめる" }, { translate("buy"), translate("menu.play") })
    assert.error_matches(function()
      rt.language.include("assets/languages/shops")
    end, "shops has no tables")
    assert.error_matches(function()
      rt.language.include("../shop")
    end, "a folder such as")
  end)

  it("fills in values as they are, and picks plural forms", function()
    assert.equal("Hi, 100%1 {name}", translate("hi", { name = "100%1 {name}" }))
    assert.equal("1 coin", translate("coins", { count = 1 }))
    assert.equal("0 coins", translate("coins", { count = 0 }))
    rt.language.set("ja")
    assert.equal("1枚", translate("coins", { count = 1 }))
    local forms = { one = "one", few = "few", many = "many", other = "other" }
    for count, form in pairs({
      [1] = "one",
      [11] = "many",
      [21] = "one",
      [23] = "few",
      [1.5] = "other",
    }) do
      assert.equal(form, plurals.choose(forms, "ru-RU", count))
    end
  end)

  it("has the options menu's words in Japanese, unless the project has its own", function()
    assert.equal("Back", translate("Back"))
    rt.language.set("ja")
    assert.equal("戻る", translate("Back"))
    project:change("assets/languages/ja.json", '{ "Back": "もどる" }')
    assert.equal("もどる", translate("Back"))
  end)

  it("leaves the name that is printed on a gamepad's button in the options menu", function()
    play.load({ objects = { { components = { options_menu = {} } } } })
    rt.language.set("ja")
    rt.input.bind("jump", { "pad_back", "pad_left", "space" })
    play.step()
    play.tap("escape")
    play.step(2)
    widgets.click("操作")
    play.step(2)
    assert.is_table(widgets.find("Back, 十字キー左"))
    assert.is_table(widgets.find("スペース"))
  end)

  it("keeps the choice for the next game", function()
    rt.language.set("ja")
    studio.load({})
    assert.equal("ja", rt.language.current())
  end)

  it("reloads, finds a new language, and keeps the old text of a broken file", function()
    project:change("assets/languages/en.json", '{ "menu.play": "Start" }')
    project:change("assets/languages/fr.json", "{}")
    assert.equal("Start", translate("menu.play"))
    assert.same({ "en", "fr", "ja" }, rt.language.list())
    project:change("assets/languages/en.json", '{ "menu": {\n "play": 3 } }')
    assert.equal("Start", translate("menu.play"))
    assert.matches("en.json:2:2: expected text", faults.notices["assets/languages/en.json"])
  end)

  it("refuses a language that has no table", function()
    studio.assert_raises(function()
      rt.language.set("jp")
    end, 'unknown language "jp"')
  end)
end)
