local paths = require("retrace.base.paths")

describe("paths", function()
  local real_system = paths.SYSTEM
  after_each(function()
    paths.SYSTEM = real_system
  end)

  for _, system in ipairs({ "linux", "windows" }) do
    describe("on " .. system, function()
      before_each(function()
        paths.SYSTEM = system
      end)

      it("are made plain by their text alone", function()
        assert.equal("a/c", paths.normalize("./a//b/../c/"))
        assert.equal("../a", paths.normalize("b/../../a"))
        assert.equal("/a", paths.normalize("/../a"))
        assert.equal(".", paths.normalize("a/.."))
        assert.equal("C:/ゲーム/a", paths.normalize([[c:\..\ゲーム\.\a]]))
      end)

      it("are absolute with a drive letter too, as in a recording from Windows", function()
        for _, path in ipairs({ "/a", "C:/a", [[d:\a]] }) do
          assert.is_true(paths.is_absolute(path), path)
        end
        assert.is_false(paths.is_absolute("assets/c:/a"))
        assert.equal("D:/a", paths.absolute("d:/a", "C:/b"))
        assert.equal("C:/a", paths.absolute("../a", "C:/b"))
        assert.equal("/a", paths.absolute("a", "/"))
      end)

      it("have a folder and a name, and a root is its own folder", function()
        local folders = { a = ".", ["a/b"] = "a", ["/a"] = "/", ["/"] = "/", ["C:/a"] = "C:/" }
        for path, folder in pairs(folders) do
          assert.equal(folder, paths.folder_of(path))
        end
        assert.equal("C:/", paths.folder_of("C:/"))
        assert.equal("b.png", paths.name_of([[C:\a\b.png]]))
      end)

      it("are inside a folder only by whole names", function()
        assert.equal("b/c", paths.relative("/a/b/c", "/a"))
        assert.equal("a", paths.relative("C:/a", "C:/"))
        assert.is_nil(paths.relative("/ab/c", "/a"))
        for _, path in ipairs({ "..", "../a", "/a", "C:/a", "C:a" }) do
          assert.is_true(paths.leads_outside(path), path)
        end
        assert.is_false(paths.leads_outside("..a/b"))
      end)
    end)
  end

  it("keep backslashes and capitals on Linux", function()
    paths.SYSTEM = "linux"
    assert.equal([[/a\b]], paths.normalize([[//a\b]]))
    assert.is_nil(paths.relative("/Game/a", "/game"))
  end)

  it("have backslashes, shares and no case on Windows", function()
    paths.SYSTEM = "windows"
    assert.equal("a/b", paths.normalize([[a\b]]))
    assert.equal("//server/share/a", paths.normalize([[\\server\share\..\a]]))
    assert.equal("//server/share/", paths.folder_of("//server/share/"))
    assert.equal("C:/a", paths.normalize([[\\?\C:\a]]))
    assert.equal("D:/a", paths.absolute([[\a]], "D:/b/c"))
    assert.equal("A", paths.relative("C:/Game/A", "C:/game"))
  end)

  it("are made absolute for scripts, from the project or a folder", function()
    local rt = require("retrace")
    assert.equal(rt.files.project() .. "/b", rt.files.absolute("a/../b"))
    assert.equal(rt.files.project() .. "/a/b", rt.files.absolute("b", "a"))
    assert.equal("C:/b", rt.files.absolute("../b", "C:/a"))
    assert.error_matches(function()
      rt.files.absolute(7)
    end, "expected a path")
  end)

  it("know the names that Windows cannot have", function()
    for _, name in ipairs({ "a:b", "why?", 'a"', "end.", "end ", "AUX.lua", "com1", "a\tb" }) do
      assert.is_string(paths.windows_objection(name), name)
    end
    for _, name in ipairs({ "console.lua", "com10", "it's 100%.png", "敵.png", ".hidden" }) do
      assert.is_nil(paths.windows_objection(name), name)
    end
  end)
end)
